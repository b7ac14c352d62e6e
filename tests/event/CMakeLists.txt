foreach(name listeners pointers input)
    coir_test(${name} LIBRARIES test-game)
endforeach()
