test('sweep-view', gui_runner,
     args: executable('test-sweeps', 'test-sweeps.c', dependencies: [sweeps_dep, plot_fixture_dep]),
     suite: ['sweeps', 'gui'], kwargs: test_options)
