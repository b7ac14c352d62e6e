coir_test(follow LIBRARIES test-audio-rig)
