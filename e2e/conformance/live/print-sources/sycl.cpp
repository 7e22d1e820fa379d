// A SYCL kernel without the headers.
template <class Name, class Work> __attribute__((sycl_kernel)) void launch(Work work) { work(); }

struct Sample { int count; double scale[2]; };
const float weights[] = {0.25f, 0.1f, 1e-6f};

void scale(float* items, Sample sample) {
  launch<class Scale>([=] {
    for (int index = 0; index < sample.count; index++) items[index] *= weights[index % 3] * sample.scale[index & 1];
  });
}
