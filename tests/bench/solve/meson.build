bench_hyarc = executable('bench-hyarc', 'bench-hyarc.c', dependencies: [model_dep, solve_dep])
peers = [executable('peer-gsl', 'peer-gsl.c', 'workloads.c', dependencies: [gsl_dep, m_dep])]

sundials = get_option('sundials')
if sundials != ''
  sundials_deps = [m_dep]
  foreach name : ['arkode', 'cvode', 'nvecserial']
    sundials_deps += cc.find_library('sundials_' + name, dirs: sundials / 'lib')
  endforeach
  sundials_deps += cc.find_library('sundials_core', dirs: sundials / 'lib', required: false)
  peers += executable('peer-sundials', 'peer-sundials.c', 'workloads.c',
    c_args: ['-isystem', sundials / 'include', '-Wno-deprecated-declarations'],
    dependencies: sundials_deps, build_rpath: sundials / 'lib')
endif

bench_repeat = executable('bench-repeat', 'bench-repeat.c', dependencies: [model_dep, sweep_dep])
peer_heyoka = []
heyoka = get_option('heyoka')
if heyoka != ''
  # heyoka needs C++23, and the compiler that comes with it.
  peer_heyoka = custom_target('peer-heyoka', input: 'peer-heyoka.cpp', output: 'peer-heyoka', build_by_default: true,
    command: [heyoka / 'bin/x86_64-conda-linux-gnu-g++', '-std=c++23', '-fabi-version=19', '-O2', '@INPUT@', '-o', '@OUTPUT@',
      '-isystem', heyoka / 'include', '-L', heyoka / 'lib', '-Wl,-rpath,' + heyoka / 'lib', '-lheyoka', '-lfmt'])
endif

workloads = meson.project_source_root() / 'tests/cases/speed'
benchmark('heyoka', find_program('compare-heyoka.py'), args: [workloads, bench_repeat, peer_heyoka], timeout: 1200)
benchmark('solve', find_program('compare.py'), args: [workloads, bench_hyarc, peers], timeout: 1200)
benchmark('budgets', find_program('budgets.py'), args: [cli_program, bench_hyarc], timeout: 600)
