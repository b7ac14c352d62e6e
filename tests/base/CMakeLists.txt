coir_test(math)
