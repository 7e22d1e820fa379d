// A kernel for each of many features of SYCL, since the translator writes each in its own way. It is never run.
#include <complex>
#include <sycl/sycl.hpp>
namespace experimental = sycl::ext::oneapi::experimental;

constexpr sycl::specialization_id<int> steps{4};
constexpr float weights[12] = {.5f, 1.5f, 2.25f, 3, 4.75f, 5, 6.5f, 7, 8.125f, 9, 10.5f, 11};
experimental::device_global<int> launches;

struct Particle {
  sycl::float3 place, speed;
  bool isFixed;
  Particle *next;
};

[[gnu::noinline]] int classify(long code) {
  switch (code) {
    case 1: return 17;
    case 4: return code * code;
    case 9: return sycl::popcount(code);
    case 16: return sycl::rotate(unsigned(code), 7u);
    default: return sycl::clz(code);
  }
}

void launch(sycl::queue &q, float *f, int *n, sycl::half4 *h, Particle *particles, sycl::buffer<float, 2> &grid) {
  q.parallel_for<class Vectors>(64, [=](sycl::id<1> i) {
    sycl::float4 wide = h[i].convert<float>();
    wide = sycl::fma(wide, wide.swizzle<3, 2, 1, 0>(), sycl::float4(weights[i % 12]));
    h[i] = sycl::clamp(wide, 0.f, 1.f).convert<sycl::half, sycl::rounding_mode::rtz>();
  });
  q.parallel_for<class Atomics>(64, [=](sycl::id<1> i) {
    using namespace sycl;
    atomic_ref<int, memory_order::acq_rel, memory_scope::device> count(*n);
    atomic_ref<float, memory_order::relaxed, memory_scope::device> sum(*f);
    for (int seen = count.load(); !count.compare_exchange_weak(seen, seen * 3 + launches);) sum += f[i];
    sum.fetch_max(f[i]);
  });
  q.submit([&](sycl::handler &group) {
    sycl::local_accessor<float> tile(64, group);
    group.parallel_for<class Groups>(sycl::nd_range<1>(256, 64), [=](sycl::nd_item<1> item)
                                         [[sycl::reqd_work_group_size(64), sycl::reqd_sub_group_size(16)]] {
      tile[item.get_local_id(0)] = sycl::inclusive_scan_over_group(item.get_sub_group(), f[item.get_global_id(0)], sycl::plus<>());
      sycl::group_barrier(item.get_group());
      float sum = 0;
#pragma unroll 4
      for (int k = 0; k < *n; k++) sum += sycl::shift_group_left(item.get_sub_group(), tile[k]);
      f[item.get_global_id(0)] = sycl::reduce_over_group(item.get_group(), sum, sycl::maximum<>());
    });
  });
  q.submit([&](sycl::handler &group) {
    sycl::accessor cells(grid, group);
    group.parallel_for<class Stencil>(grid.get_range(), [=](sycl::item<2> item, sycl::kernel_handler handler) {
      for (int k = 1; k < handler.get_specialization_constant<steps>(); k++)
        cells[item] += sycl::sin(cells[item[0] + k][item[1]]) / sycl::sqrt(cells[item[0]][item[1] + k]);
    });
  });
  q.submit([&](sycl::handler &group) {
    group.parallel_for_work_group<class Hierarchy>(sycl::range(4), sycl::range(16), [=](sycl::group<1> team) {
      int shared[16];
      team.parallel_for_work_item([&](sycl::h_item<1> item) { shared[item.get_local_id(0)] = n[item.get_global_id(0)]; });
      team.parallel_for_work_item([&](sycl::h_item<1> item) { n[item.get_global_id(0)] = shared[15 - item.get_local_id(0)]; });
    });
  });
  q.single_task<class Lists>([=] {
    int counts[200] = {};
    char marks[96];
    __builtin_memset(marks, 7, sizeof marks);
    for (Particle *p = particles; p && p != particles + 9; p = p->next) {
      if (!p->isFixed) p->place += p->speed;
      counts[classify(p->place.x())] += marks[*n]++;
    }
    __builtin_memset(f, 0, *n);
    particles[0] = particles[counts[*n]];
  });
  q.single_task<class Prints>([=] { experimental::printf("%d of %f are left\n", *n, double(*f)); });
  q.submit([&](sycl::handler &group) {
    sycl::stream out(1024, 128, group);
    group.single_task<class Streams>([=] { out << "Level " << *n << ": " << *f << sycl::endl; });
  });
  q.parallel_for<class Sums>(sycl::range(1024), sycl::reduction(f, sycl::plus<>()), [=](sycl::id<1> i, auto &sum) {
    sum += std::norm(std::complex<double>(n[i], f[i]) + 1.0);
  });
}
