from keras_nlu.cli import main

main()
