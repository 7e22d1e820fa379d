// One kernel makes an object, and another calls its virtual function.
#include <cstdio>
#include <sycl/sycl.hpp>

namespace oneapi = sycl::ext::oneapi::experimental;

struct Shape {
  SYCL_EXT_ONEAPI_FUNCTION_PROPERTY(oneapi::indirectly_callable) virtual int area(int side) { return 0; }
};
struct Square : Shape {
  SYCL_EXT_ONEAPI_FUNCTION_PROPERTY(oneapi::indirectly_callable) int area(int side) override { return side * side; }
};

struct Measure {
  Shape *shape;
  int *result;
  void operator()() const { *result = shape->area(*result); }
  auto get(oneapi::properties_tag) const { return oneapi::properties{oneapi::assume_indirect_calls}; }
};

int main() {
  sycl::queue queue{sycl::cpu_selector_v, sycl::property::queue::in_order()};
  void *storage = sycl::malloc_device(sizeof(Square), queue);
  int *result = sycl::malloc_shared<int>(1, queue);
  queue.single_task<class Construct>([=] { new (storage) Square, *result = 7; });
  queue.single_task(Measure{static_cast<Shape *>(storage), result}).wait();
  std::printf("%d\n", *result);
}
