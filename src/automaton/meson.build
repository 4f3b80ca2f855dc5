automaton_deps = [equations_core_dep, playback_dep, dependency('libgvc', include_type: 'system')]
automaton_lib = static_library('hy-automaton',
  'hy-automaton.c', 'hy-captions.c', 'hy-diagram.c', 'hy-layout.c', 'hy-logic.c', 'hy-modes.c', 'hy-unparse.c',
  dependencies: automaton_deps,
)
automaton_dep = declare_dependency(link_with: automaton_lib, dependencies: automaton_deps)
