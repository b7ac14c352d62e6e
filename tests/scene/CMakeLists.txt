foreach(name nodes tree holds cameras crowds)
    coir_test(${name} LIBRARIES test-game)
endforeach()
