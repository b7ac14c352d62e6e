foreach(name IN ITEMS callbacks composition control curves ease names order overlaps refusals steps)
    coir_test(${name} SOURCES rig.c LIBRARIES coir::coir)
endforeach()
