foreach name : ['timeline', 'scene-drag', 'scene-player', 'movie']
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name), include_directories: ['../solve', '../render'],
               link_with: [solving_lib, pixels_lib], dependencies: [playback_dep, solving_deps]),
    suite: 'playback', kwargs: test_options)
endforeach
