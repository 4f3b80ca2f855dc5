if not get_option('gui')
  subdir_done()
endif

benchmark('window', gui_runner,
          args: [executable('bench-window', 'bench-window.c', dependencies: window_test_dep), hyarc],
          depends: compiled_schemas, timeout: 1200, verbose: true)
