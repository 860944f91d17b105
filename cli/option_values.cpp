#include "option_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "commands.h"
#include "scalar_text.h"

namespace mote::cli {
namespace {

[[noreturn]] void refuse(const std::string& option, const std::string& text, std::string_view wanted) {
    throw WrongCall(fmt::format("{} needs {}, but has {}", option, wanted, detail::quote(text)));
}

/// Splits `text` into numbers. Empty if any part isn't a number.
std::vector<float> parseNumbers(std::string text, char separator = ',') {
    std::erase(text, ' ');
    if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
    std::vector<float> numbers;
    std::istringstream parts(text + separator);
    for (std::string part; std::getline(parts, part, separator);) {
        const auto number = detail::parseFloat(part);
        if (!number || std::abs(*number) > 1e9F) return {};
        numbers.push_back(*number);
    }
    return numbers;
}

}  // namespace

glm::vec3 parseVector(const std::string& option, const std::string& text) {
    const std::vector<float> numbers = parseNumbers(text);
    if (numbers.size() != 3) refuse(option, text, "three numbers, as in 0,1.5,4");
    return {numbers[0], numbers[1], numbers[2]};
}

Color parseColor(const std::string& option, const std::string& text) {
    std::string bare = text;
    std::erase(bare, '"');
    if (const auto color = detail::parseHexColor(bare)) return *color;
    std::vector<float> parts = parseNumbers(text);
    if (parts.size() == 3) parts.push_back(1);
    if (parts.size() != 4 || std::any_of(parts.begin(), parts.end(), [](float part) { return part < 0 || part > 1; })) {
        refuse(option, text, "a colour, as in '#ff8800' or 1,0.5,0");
    }
    return {parts[0], parts[1], parts[2], parts[3]};
}

ParameterValue parseValue(const std::string& option, const std::string& text) {
    const std::vector<float> numbers = parseNumbers(text);
    if (numbers.size() == 1) return numbers[0];
    if (numbers.size() == 2) return glm::vec2(numbers[0], numbers[1]);
    if (numbers.size() == 3) return parseVector(option, text);
    if (numbers.size() != 4 && text.find('#') == std::string::npos)
        refuse(option, text, "a number, a vector or a colour");
    return parseColor(option, text);
}

glm::ivec2 parseSize(const std::string& option, const std::string& text) {
    const std::vector<float> sides = parseNumbers(text, 'x');
    const auto isSide = [](float side) { return side >= 1 && side <= 8192 && side == std::floor(side); };
    if (sides.size() != 2 || !isSide(sides[0]) || !isSide(sides[1]))
        refuse(option, text, "a width and a height from 1 to 8192, as in 640x360");
    return {sides[0], sides[1]};
}

}  // namespace mote::cli
