test_orbit_deps = [test_models_deps, orbit_dep, declare_dependency(include_directories: '../models')]
test_orbit_lib = static_library('hy-test-orbit', 'hy-orbit-fixture.c', dependencies: test_orbit_deps)

foreach name : ['sensitivity', 'orbit', 'branch', 'lyapunov', 'return-map']
  test('orbit-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), link_with: [test_orbit_lib, test_models_lib],
      dependencies: test_orbit_deps),
    suite: 'orbit', kwargs: test_options,
  )
endforeach
