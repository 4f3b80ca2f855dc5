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

benchmark('solve', find_program('compare.py'),
  args: [meson.project_source_root() / 'tests/cases/speed', bench_hyarc, peers], timeout: 1200)
benchmark('budgets', find_program('budgets.py'), args: [cli_program, bench_hyarc], timeout: 600)
