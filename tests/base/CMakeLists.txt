coir_test(math)
coir_test(random)
