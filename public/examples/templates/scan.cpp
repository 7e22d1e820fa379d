#include "operations.hpp"

template <class T, class Operation> class Scan;

void scan(sycl::queue &queue, void *memory, size_t count, size_t columns, size_t stride) {
  for_all([&]<class T, class Operation>(T, Operation) {
    T *data = static_cast<T *>(memory);
    queue.single_task<Scan<T, Operation>>([=] {
      T running = data[0];
      for (size_t i = 1; i < count; i++) {
        T &element = data[locate(i, columns, stride)];
        element = running = Operation::apply(running, element);
      }
    });
  });
}
