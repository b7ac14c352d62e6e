coir_test(scripts LIBRARIES test-game)
coir_test(motion LIBRARIES test-tilemap-rig)
coir_test(moments LIBRARIES test-audio-rig)
coir_test(reads LIBRARIES test-game)
