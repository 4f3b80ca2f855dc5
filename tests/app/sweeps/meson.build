foreach name, source : {'sweep-view': 'test-sweeps', 'sweep-limits': 'test-sweep-limits'}
  test(name, gui_runner,
       args: executable(source, source + '.c', 'sweep-fixture.c', dependencies: [sweeps_dep, plot_fixture_dep]),
       suite: ['sweeps', 'gui'], kwargs: test_options)
endforeach
