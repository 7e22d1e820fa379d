#include "space.hpp"

constexpr unsigned palette[] = {0x000033, 0x2244aa, 0x44aaff, 0xffffff, 0xffdd66, 0xff8822, 0xcc2200, 0x660000};

[[gnu::noinline]] static unsigned shade(float heat) { return palette[int(wrap(heat) * 8) & 7]; }

void render(sycl::queue &queue, const Body *bodies, size_t count, unsigned *pixels) {
  queue.parallel_for<class DrawSky>(256 * 256, [=](sycl::id<1> i) { pixels[i] = shade(i[0] / 1e6f); });

  queue.parallel_for<class DrawBodies>(count, [=](sycl::id<1> i) {
    pixels[int(bodies[i].y * 256) * 256 + int(bodies[i].x * 256)] = shade(bodies[i].mass);
  });
}
