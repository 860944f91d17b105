#include "sums.h"

#include <charconv>
#include <cmath>

namespace mote::editor {

std::optional<double> resultOfSum(std::string_view text) {
    const auto skipSpaces = [&text] { text.remove_prefix(std::min(text.find_first_not_of(' '), text.size())); };
    double sum = 0;
    double term = 0;
    int count = 0;
    for (char sign = '+';; text.remove_prefix(1)) {
        skipSpaces();
        double number = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        if (error != std::errc()) return std::nullopt;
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
        text.remove_prefix(static_cast<std::size_t>(end - text.data()));
        skipSpaces();
        if (text.empty()) break;
        sign = text.front();
    }
    return count > 1 && std::isfinite(sum + term) ? std::optional(sum + term) : std::nullopt;
}

}  // namespace mote::editor
