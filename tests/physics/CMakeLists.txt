foreach(name bodies nodes contacts joints queries errors random_calls)
    coir_test(${name} LIBRARIES test-game)
endforeach()
