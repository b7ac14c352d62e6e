foreach(name nodes tree holds cameras)
    coir_test(${name} LIBRARIES test-game)
endforeach()
