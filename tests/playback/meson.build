test('timeline', executable('test-timeline', 'test-timeline.c', dependencies: [playback_dep, support_dep]),
     suite: 'playback', kwargs: test_options)
