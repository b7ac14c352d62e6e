coir_test(shapes LIBRARIES test-game)
