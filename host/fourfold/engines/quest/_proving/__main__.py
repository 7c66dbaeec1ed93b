from fourfold.engines.quest._proving.certify import main

if __name__ == "__main__":
    main()
