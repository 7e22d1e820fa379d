// Both sources include this, so linking them merges types, comdats and debug info.
struct Handle;

struct Link {
  Link *next;
  Handle *handle;
  int weight;
};

struct Shape {
  virtual ~Shape() {}
  virtual float area(float scale) const { return scale; }
};

template <int (*Step)(int)> struct Stepper {
  static int twice(int value) { return Step(Step(value)); }
};

inline int total(const Link *link) {
  static int calls;
  int sum = ++calls;
  for (; link; link = link->next) sum += link->weight;
  return sum;
}

int close(Handle *handle);
int step(int value);
