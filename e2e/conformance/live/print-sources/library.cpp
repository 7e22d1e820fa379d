// A lot of real code for few lines: the templates of the standard library.
#include <future>
#include <map>
#include <random>
#include <regex>
#include <sstream>
#include <variant>

std::string tally(const std::string& text) {
  std::map<std::string, std::variant<int, long double>> counts;
  std::mt19937_64 random;
  const std::regex word("\\w+");
  for (std::sregex_iterator at(text.begin(), text.end(), word), end; at != end; ++at)
    counts[at->str()] = std::gamma_distribution<long double>()(random);
  return std::async([&] {
    std::ostringstream out;
    for (auto& [name, count] : counts) std::visit([&out](auto value) { out << value; }, count);
    return out.str();
  }).get();
}
