/* The models of tests/cases/speed, written by hand for heyoka. They store nothing.
 *
 * peer-heyoka WORKLOAD TOLERANCE compiles one, and then for each line of its input solves it and prints what
 * bench-repeat does. */
#include <heyoka/heyoka.hpp>

#include <cmath>
#include <cstdio>
#include <ctime>
#include <functional>
#include <iostream>
#include <map>
#include <numbers>
#include <string>
#include <vector>

namespace {

namespace hey = heyoka;
using hey::expression;
using Solver = hey::taylor_adaptive<double>;
using Solve = std::function<double()>;
constexpr auto falls = hey::event_direction::negative;

struct Workload {
  int n_jumps;
  /* heyoka looks for roots over a whole step, which is endless where the flow is a polynomial. */
  double longest_step = 1e6;
  bool is_compact = false;
  std::vector<std::pair<expression, expression>> flow;
  std::vector<double> start;
  std::vector<hey::t_event<double>> events;
};

int jumps_left;

expression x(int state) {
  return expression("x" + std::to_string(state));
}

void add_state(Workload &workload, double start, const expression &rate) {
  workload.flow.emplace_back(x(static_cast<int>(workload.flow.size())), rate);
  workload.start.push_back(start);
}

/* `jump` gets the state and the parameters when `gap` falls through 0, and returns how many jumps it took. */
void add_event(Workload &workload, const expression &gap, std::function<int(double *, double *)> jump) {
  const auto callback = [jump](Solver &solver, int) {
    jumps_left -= jump(solver.get_state_data(), solver.get_pars_data());
    return jumps_left > 0;
  };
  workload.events.emplace_back(gap, hey::kw::direction = falls, hey::kw::callback = callback);
}

void add_wall(Workload &workload, const expression &gap, int speed) {
  add_event(workload, gap, [speed](double *y, double *) {
    y[speed] = -y[speed];
    return 1;
  });
}

double scatter(int k, double square) {
  return std::fmod((k + 1) * std::sqrt(square), 1);
}

Workload balls(int n, int n_jumps) {
  Workload workload{n_jumps, std::min(1.0, 3.0 / n)};
  for (int k = 0; k < n; k++) {
    add_state(workload, 1 + k * std::numbers::pi / 314, x(2 * k + 1));
    add_state(workload, 0, expression(-9.8));
    add_wall(workload, x(2 * k), 2 * k + 1);
  }
  return workload;
}

Workload neuron() {
  Workload workload{5000};
  add_state(workload, -65, 0.04 * x(0) * x(0) + 5. * x(0) + 150. - x(1));
  add_state(workload, -13, 0.02 * (0.2 * x(0) - x(1)));
  add_event(workload, 30. - x(0), [](double *y, double *) {
    y[0] = -65;
    y[1] += 8;
    return 1;
  });
  return workload;
}

Workload walker() {
  Workload workload{5000};
  const expression lean = x(0) - 0.009;
  add_state(workload, 0.2, x(1));
  add_state(workload, -0.2, hey::sin(lean));
  add_state(workload, 0.4, x(3));
  add_state(workload, -0.0158, hey::sin(lean) + (x(1) * x(1) - hey::cos(lean)) * hey::sin(x(2)));
  add_event(workload, 2. * x(0) - x(2), [](double *y, double *) {
    if (y[0] > -0.1)
      return 0;
    const double c = std::cos(2 * y[0]), angle = y[0], speed = y[1];
    y[0] = -angle;
    y[1] = c * speed;
    y[2] = -2 * angle;
    y[3] = c * (1 - c) * speed;
    return 1;
  });
  return workload;
}

/* The switch is a parameter. */
Workload buck() {
  Workload workload{19999};
  add_state(workload, 0.55, (22. * hey::par[0] - x(1)) / 20.);
  add_state(workload, 12, (x(0) - x(1) / 22.) / 0.047);
  add_state(workload, 0, expression(1.));
  add_event(workload, 8.4 * (x(1) - 11.3) - 3.8 - 11. * x(2),
            [](double *, double *on) { return std::exchange(*on, 1) == 0; });
  add_event(workload, 0.4 - x(2), [](double *y, double *on) {
    y[2] = 0;
    *on = 8.4 * (y[1] - 11.3) <= 3.8;
    return 1 + static_cast<int>(*on);
  });
  return workload;
}

Workload ring(int n, double longest_step) {
  Workload workload{5000, longest_step, true};
  for (int k = 0; k < n; k++) {
    add_state(workload, 0.95 * scatter(k, 3), 1.2 + 0.6 * scatter(k, 2) - x(k));
    add_event(workload, 1. - x(k), [n, k](double *y, double *) {
      for (int offset = -2; offset <= 2; offset++)
        y[(k + n + offset) % n] -= 0.02;
      y[k] = 0;
      return 1;
    });
  }
  return workload;
}

/* Each disc has two coordinates, and then their speeds. */
void add_pair(Workload &workload, int a, int b) {
  const expression dx = x(a) - x(b), dy = x(a + 1) - x(b + 1);
  add_event(workload, hey::sum({dx * dx, dy * dy}) - 0.25, [a, b](double *y, double *) {
    const double apart[] = {y[a] - y[b], y[a + 1] - y[b + 1]};
    const double closing = apart[0] * (y[a + 2] - y[b + 2]) + apart[1] * (y[a + 3] - y[b + 3]);
    const double push = closing / (apart[0] * apart[0] + apart[1] * apart[1]);
    for (int axis = 0; axis < 2; axis++) {
      y[a + 2 + axis] -= push * apart[axis];
      y[b + 2 + axis] += push * apart[axis];
    }
    return 1;
  });
}

Workload discs(int n, int side) {
  Workload workload{200, 2.5 / n, true};
  for (int k = 0, at = 0; k < n; k++, at += 4) {
    add_state(workload, k % side + 0.4 + 0.2 * scatter(k, 2), x(at + 2));
    add_state(workload, k / side + 0.4 + 0.2 * scatter(k, 3), x(at + 3));
    add_state(workload, std::cos(2.4 * k + 0.3), expression(0.));
    add_state(workload, std::sin(2.4 * k + 0.3), expression(0.));
    for (int place = at; place < at + 2; place++) {
      add_wall(workload, x(place) - 0.25, place + 2);
      add_wall(workload, side - 0.25 - x(place), place + 2);
    }
    for (int other = 0; other < at; other += 4)
      add_pair(workload, other, at);
  }
  return workload;
}

Solve compile(const Workload &workload, double tolerance) {
  Solver solver(workload.flow, workload.start, hey::kw::tol = tolerance,
                hey::kw::compact_mode = workload.is_compact, hey::kw::t_events = workload.events);
  return [solver, workload]() mutable {
    std::ranges::copy(workload.start, solver.get_state_data());
    std::fill_n(solver.get_pars_data(), solver.get_pars().size(), 0);
    solver.set_time(0);
    solver.reset_cooldowns();
    jumps_left = workload.n_jumps;
    solver.propagate_until(1e6, hey::kw::max_delta_t = workload.longest_step);
    return solver.get_time();
  };
}

/* The sweep of the shaking table, with a run in each lane of a vector. */
Solve compile_table(double tolerance) {
  constexpr int n_runs = 10000, n_lanes = 8;
  using Batch = hey::taylor_adaptive_batch<double>;
  const auto bounce = [](Batch &batch, int, std::uint32_t lane) {
    batch.get_state_data()[n_lanes + lane] *= -0.5;
    return true;
  };
  const expression push = 9.8 * (hey::par[0] * hey::sin(2 * std::numbers::pi * hey::time + 0.8) - 1.);
  Batch batch({{x(0), x(1)}, {x(1), push}}, std::vector<double>(2 * n_lanes), n_lanes,
              hey::kw::tol = tolerance,
              hey::kw::t_events = std::vector{
                  hey::t_event_batch<double>(x(0), hey::kw::direction = falls, hey::kw::callback = bounce)});
  return [batch]() mutable {
    double first_gap = 0;
    for (int run = 0; run < n_runs; run += n_lanes) {
      for (int lane = 0; lane < n_lanes; lane++) {
        batch.get_pars_data()[lane] = 1.3 + 0.45 * (run + lane) / (n_runs - 1);
        batch.get_state_data()[lane] = 0;
        batch.get_state_data()[n_lanes + lane] = 3.3;
      }
      batch.set_time(0.);
      batch.reset_cooldowns();
      batch.propagate_until(30.);
      first_gap = run == 0 ? batch.get_state()[0] : first_gap;
    }
    return first_gap;
  };
}

double seconds_since(std::clock_t start) {
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

} // namespace

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  const std::map<std::string, std::function<Workload()>> workloads = {
      {"ball", [] { return balls(1, 20000); }},
      {"hundred-balls", [] { return balls(100, 5000); }},
      {"neuron", neuron},
      {"walker", walker},
      {"buck", buck},
      {"lif-200", [] { return ring(200, 0.02); }},
      {"lif-2000", [] { return ring(2000, 0.003); }},
      {"discs-50", [] { return discs(50, 8); }},
  };
  const std::string name = argv[1];
  const double tolerance = std::stod(argv[2]);
  const std::clock_t launch = std::clock();
  const Solve solve = name == "table" ? compile_table(tolerance) : compile(workloads.at(name)(), tolerance);
  const double compiling = seconds_since(launch);
  for (std::string line; std::getline(std::cin, line);) {
    const std::clock_t start = std::clock();
    const double result = solve();
    std::printf("%.6f %.17g %.6f\n", seconds_since(start), result, compiling);
    std::fflush(stdout);
  }
  return 0;
}
