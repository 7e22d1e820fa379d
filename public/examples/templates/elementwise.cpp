#include "operations.hpp"

template <class T, class Operation> class Elementwise;

void elementwise(sycl::queue &queue, void *memory, size_t count, size_t columns, size_t stride) {
  for_all([&]<class T, class Operation>(T, Operation) {
    T *data = static_cast<T *>(memory);
    queue.parallel_for<Elementwise<T, Operation>>(sycl::nd_range<1>(count, 64), [=](sycl::nd_item<1> item) {
      const size_t at = locate(item.get_global_id(0), columns, stride);
      data[at] = Operation::apply(data[at], data[at + 1]);
    });
  });
}
