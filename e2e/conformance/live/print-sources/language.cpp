// The corners of C++ and of clang's extensions, without any header.
struct Base {
  virtual ~Base();
  virtual int weight() const = 0;
  static inline int made = 0;
};
struct Left : virtual Base {
  int weight() const override { return 1; }
};
struct Right : virtual Base {
  unsigned low : 3, high : 29;
  virtual void touch() && {}
};
struct Both final : Left, Right {
  void touch() && override { made++; }
};
enum class Wide : unsigned __int128 { Top = ~(unsigned __int128)0 };
union __attribute__((packed)) Mixed {
  long double real;
  __float128 quad;
  char bytes[3];
};
namespace outer {
inline namespace inner {
template <template <class> class Holder, int* Address, class... Rest> int count() { return *Address + sizeof...(Rest); }
template <class> struct Box {};
}
}
using namespace outer;
typedef float float4 __attribute__((ext_vector_type(4)));
typedef short short8 __attribute__((vector_size(16)));

int shared;
thread_local Both perThread;
Mixed mixed = {3.14L};
const char16_t greeting[] = u"h\u00e9llo";
double table[] = {1e-6, 0.1, -0.0, 1e300, __builtin_nan("7"), __builtin_inf()};
int (Base::*method)() const = &Base::weight;
extern "C" int original() { return count<Box, &shared, int, Wide>(); }
int renamed() __attribute__((weak, alias("original")));
extern "C" void* resolver() { return (void*)original; }
int dispatched() __attribute__((ifunc("resolver")));
asm(".globl marker\nmarker:");

int exceptions(Base* base) {
  static Both once;
  try {
    Both local;
    if (!dynamic_cast<Right*>(base)) throw Wide::Top;
    return (base->*method)();
  } catch (const Base&) {
    throw;
  } catch (...) {
    return perThread.low;
  }
}

long atomics(long* counter, float* total) {
  long expected = __atomic_load_n(counter, __ATOMIC_ACQUIRE);
  while (!__atomic_compare_exchange_n(counter, &expected, expected * 2, true, __ATOMIC_ACQ_REL, __ATOMIC_RELAXED)) {}
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  __atomic_store_n(counter, 1, __ATOMIC_RELEASE);
  __atomic_fetch_add(total, 1.5f, __ATOMIC_RELAXED);
  return __atomic_fetch_nand((volatile long*)counter, 3, __ATOMIC_SEQ_CST);
}

float4 vectors(float4 a, short8 b, float* __restrict out, const float* __restrict in, int count) {
#pragma clang fp reassociate(on)
  for (int index = 0; index < count; index++) out[index] = in[index] > 0 ? -in[index] : in[index] * 0.3f;
  a.xz = a.wy + (b << 2)[3];
  return a < 1 ? a.xxxx : __builtin_convertvector(__builtin_shufflevector(b, b, 0, 9, -1, 3), float4);
}

__int128 integers(__int128 a, _BitInt(100) b, _Complex double c) {
  return a * ((__int128)0x123456789abcdef << 60) / (b - 1) + (__int128)__real__(c * c);
}

int jumps(int choice, ...) {
  static void* const labels[] = {&&first, &&second};
  __builtin_va_list list;
  __builtin_va_start(list, choice);
  asm volatile("add $1, %0" : "+r"(choice) : "m"(shared) : "cc");
  if (choice > 9) goto* labels[choice & 1];
  switch (choice) {
    case 1 ... 3: return __builtin_va_arg(list, int);
    case -7: __builtin_unreachable();
  }
first:
  return [&](auto more) { return choice + more; }(2);
second:
  return 0;
}

int sized(int length) {
  volatile int cells[length][2];
  asm goto("jmp %l0" :::: skip);
  cells[0][1] = length;
skip:
  return cells[0][1];
}
