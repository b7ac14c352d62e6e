foreach(name listeners pointers input polling)
    coir_test(${name} LIBRARIES test-game)
endforeach()
