from tools.any4_strategy.whole import main

if __name__ == "__main__":
    main()
