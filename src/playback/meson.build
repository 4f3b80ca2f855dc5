# Not every distribution gives giflib a pkg-config file.
gif_dep = cc.find_library('gif', has_headers: 'gif_lib.h')

playback_deps = [model_dep, render_dep, gif_dep]
playback_lib = static_library('hy-playback',
  'hy-gif-encoder.c', 'hy-movie.c', 'hy-mp4-encoder.c', 'hy-palette.c', 'hy-pdf-encoder.c', 'hy-scene-player.c',
  'hy-scene-drag.c', 'hy-scene-trail.c', 'hy-timeline.c',
  dependencies: playback_deps,
)
playback_dep = declare_dependency(link_with: playback_lib, dependencies: playback_deps)
