from fourfold.engines.any4._strategy.whole import main

if __name__ == "__main__":
    main()
