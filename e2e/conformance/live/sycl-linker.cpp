// Links and splits a module per kernel with libLLVM 23, as clang-sycl-linker does, and prints each image.
// The release comes without headers, so the few types that cross the boundary are declared here by their layout.

#include <cstdio>
#include <memory>
#include <optional>

namespace llvm {
struct Module {};
struct Function;
struct Error {
  void *payload = nullptr;
  ~Error() {}
};
template <class> struct function_ref;
template <class Result, class Argument> struct function_ref<Result(Argument)> {
  Result (*call)(void *state, Argument);
  void *state;
};
Error splitModuleTransitiveFromEntryPoints(std::unique_ptr<Module>, function_ref<std::optional<int>(const Function &)>,
                                           function_ref<Error(std::unique_ptr<Module>)>);
} // namespace llvm
using namespace llvm;

extern "C" {
void *LLVMContextCreate();
int LLVMCreateMemoryBufferWithContentsOfFile(const char *path, void **buffer, char **message);
int LLVMParseIRInContext2(void *context, void *buffer, Module **module, char **message);
Module *LLVMModuleCreateWithNameInContext(const char *name, void *context);
int LLVMLinkModules2(Module *into, Module *from);
int LLVMIsDeclaration(const void *symbol);
unsigned LLVMGetFunctionCallConv(const void *function);
char *LLVMPrintModuleToString(Module *module);
}

static std::optional<int> categorize(void *count, const Function &function) {
  const unsigned convention = LLVMGetFunctionCallConv(&function);
  const bool isKernel = convention == 71 || convention == 76 || convention == 91; // PTX, SPIR, AMDGPU
  if (!isKernel || LLVMIsDeclaration(&function)) return std::nullopt;
  return (*static_cast<int *>(count))++;
}

static Error print(void *, std::unique_ptr<Module> image) {
  std::printf("; image\n%s", LLVMPrintModuleToString(image.release()));
  return {};
}

int main(int, char **arguments) {
  void *context = LLVMContextCreate(), *buffer;
  Module *input, *linked = LLVMModuleCreateWithNameInContext("linked", context);
  char *message;
  if (LLVMCreateMemoryBufferWithContentsOfFile(arguments[1], &buffer, &message) ||
      LLVMParseIRInContext2(context, buffer, &input, &message) || LLVMLinkModules2(linked, input))
    return 1;
  int count = 0;
  splitModuleTransitiveFromEntryPoints(std::unique_ptr<Module>(linked), {categorize, &count}, {print, nullptr});
}
