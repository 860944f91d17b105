#include "uniforms.h"

#include <cmath>

namespace mote::detail {
namespace {

glm::dvec4 asFourDoubles(double number) { return {number, 0, 0, 0}; }
glm::dvec4 asFourDoubles(glm::vec2 vector) { return {vector, 0, 0}; }
glm::dvec4 asFourDoubles(glm::vec3 vector) { return {vector, 1}; }
glm::dvec4 asFourDoubles(glm::vec4 vector) { return vector; }
glm::dvec4 asFourDoubles(Color color) { return {color.r, color.g, color.b, color.a}; }
glm::dvec4 asFourDoubles(const Asset<Image>& /*texture*/) { return glm::dvec4(0); }
glm::dvec4 asFourDoubles(const Param& parameter) { return {glm::dvec3(parameter.scale), 1}; }

}  // namespace

glm::dvec4 numbersIn(const UniformValue& value) {
    return std::visit([](const auto& held) { return asFourDoubles(held); }, value.form);
}

std::optional<Sampler> curveOf(const Uniform& uniform) {
    if (!uniform.curve) return std::nullopt;
    return std::visit([]<class T>(const T& value) { return makeSampler({}, &value, fieldType(Tag<T>{})); },
                      *uniform.curve);
}

std::size_t findName(std::string_view code, std::string_view name) {
    const auto continues = [code](std::size_t at) { return at < code.size() && isNameLetter(code[at]); };
    std::size_t at = code.find(name);
    while (at != std::string_view::npos && (continues(at - 1) || continues(at + name.size())))
        at = code.find(name, at + 1);
    return at;
}

bool isFinite(const UniformValue& value) {
    const glm::dvec4 numbers = numbersIn(value);
    return std::isfinite(numbers.x + numbers.y + numbers.z + numbers.w);
}

}  // namespace mote::detail
