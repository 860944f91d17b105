#include "sums.h"

#include <algorithm>
#include <cmath>

#include "scalar_text.h"

namespace mote::editor {
namespace {

/// The length of the number that `text` starts with. The number's own sign and its exponent's are no operators.
std::size_t numberLength(std::string_view text) {
    std::size_t end = text.find_first_of(" +-*/", 1);
    while (end != std::string_view::npos && (text[end - 1] == 'e' || text[end - 1] == 'E')) {
        end = text.find_first_of(" +-*/", end + 1);
    }
    return std::min(end, text.size());
}

}  // namespace

std::optional<double> resultOfSum(std::string_view text) {
    const auto skipSpaces = [&text] { text.remove_prefix(std::min(text.find_first_not_of(' '), text.size())); };
    double sum = 0;
    double term = 0;
    int count = 0;
    for (char sign = '+';; text.remove_prefix(1)) {
        skipSpaces();
        const std::size_t length = numberLength(text);
        const std::optional<double> parsed = detail::parseNumber(text.substr(0, length));
        if (!parsed) return std::nullopt;
        const double number = *parsed;
        count++;
        switch (sign) {
            case '*': term *= number; break;
            case '/': term /= number; break;
            case '+':
            case '-':
                sum += term;
                term = sign == '-' ? -number : number;
                break;
            default: return std::nullopt;
        }
        text.remove_prefix(length);
        skipSpaces();
        if (text.empty()) break;
        sign = text.front();
    }
    return count > 1 && std::isfinite(sum + term) ? std::optional(sum + term) : std::nullopt;
}

}  // namespace mote::editor
