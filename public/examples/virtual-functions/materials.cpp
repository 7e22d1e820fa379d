#include <sycl/sycl.hpp>

namespace experimental = sycl::ext::oneapi::experimental;
#define DEVICE_VIRTUAL SYCL_EXT_ONEAPI_FUNCTION_PROPERTY(experimental::indirectly_callable)

[[gnu::noinline]] static float falloff(float angle) { return sycl::fmax(0.0f, 1 - angle * angle); }

// Virtual functions get an image of their own, which the runtime links to the kernels that need it.
struct Material {
  DEVICE_VIRTUAL virtual float reflect(float angle) { return 0; }
};
struct Chalk : Material {
  DEVICE_VIRTUAL float reflect(float angle) override { return 0.8f * falloff(angle); }
};
struct Steel : Material {
  DEVICE_VIRTUAL float reflect(float angle) override { return falloff(8 * angle); }
};

struct Shade {
  Material *material;
  float *light;
  void operator()() const { *light = material->reflect(*light); }
  auto get(experimental::properties_tag) const { return experimental::properties{experimental::assume_indirect_calls}; }
};

void draw(sycl::queue &queue, Material *material, float *light, bool shiny) {
  queue.single_task<class Create>([=] {
    if (shiny) new (material) Steel;
    else new (material) Chalk;
  });
  queue.single_task<class Ambient>([=] { *light = falloff(*light); });
  queue.single_task(Shade{material, light});
}
