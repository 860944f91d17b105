#include <fmt/format.h>

#include "project.h"
#include "scalar_text.h"
#include "values.h"

namespace mote::foreign::effekseer {

Element Element::operator[](const std::string& path) const {
    Element found(*project_, node_.first_element_by_path(path.c_str()));
    if (!found) found.nearest_ = nearest_;
    return found;
}

std::vector<Element> Element::children() const {
    std::vector<Element> all;
    for (const pugi::xml_node child : node_.children()) {
        if (child.type() == pugi::node_element) all.emplace_back(*project_, child);
    }
    return all;
}

bool Element::holds(std::string_view prefix) const {
    const auto isIt = [prefix](pugi::xml_node node) { return std::string_view(node.name()).starts_with(prefix); };
    return std::ranges::any_of(children(), [&](const Element& section) {
        return section.name() != "Children" && !section.node_.find_node(isIt).empty();
    });
}

float Element::number(float fallback) const {
    const std::string written = text();
    if (written.empty()) return fallback;
    const std::optional<double> parsed = detail::parseNumber(written);
    if (!parsed || !std::isfinite(*parsed))
        fail(fmt::format("'{}' needs a number, but has {}", name(), detail::quote(written)));
    // Artists write the largest integer for "never".
    return static_cast<float>(std::clamp(*parsed, -1e7, 1e7));
}

bool Element::flag(bool fallback) const {
    const std::string written = text();
    const std::optional<bool> parsed = written.empty() ? fallback : detail::parseFlag(written);
    if (!parsed) fail(fmt::format("'{}' needs True or False, but has {}", name(), detail::quote(written)));
    return *parsed;
}

float Element::count(float fallback) const {
    return (*this)["Infinite"].flag() ? forever : std::max(std::floor((*this)["Value"].number(number(fallback))), 0.0F);
}

Range<float> Element::range(float fallback) const {
    const float bare = number(fallback);
    return between((*this)["Min"].number(bare), (*this)["Max"].number(bare));
}

glm::vec3 Element::vector(glm::vec3 fallback) const {
    return {(*this)["X"].number(fallback.x), (*this)["Y"].number(fallback.y), (*this)["Z"].number(fallback.z)};
}

Range<glm::vec3> Element::vectors(glm::vec3 fallback) const {
    const Range<float> x = (*this)["X"].range(fallback.x);
    const Range<float> y = (*this)["Y"].range(fallback.y);
    const Range<float> z = (*this)["Z"].range(fallback.z);
    return {{x.min, y.min, z.min}, {x.max, y.max, z.max}};
}

glm::vec4 Element::color(glm::vec4 fallback) const {
    glm::vec4 parts(0);
    for (int i = 0; i < 4; i++) parts[i] = (*this)[std::string(1, "RGBA"[i])].number(fallback[i] * 255) / 255;
    return glm::clamp(parts, 0.0F, 1.0F);
}

Position Element::at() const {
    const std::ptrdiff_t offset = nearest_.offset_debug();
    return project_->lines && offset >= 0 ? project_->lines->at(static_cast<std::size_t>(offset)) : Position{};
}

std::string Element::inNode(const std::string& message) const {
    pugi::xml_node node = nearest_;
    while (!node.empty() && std::string_view(node.name()) != "Node") node = node.parent();
    if (node.empty()) return message;
    return fmt::format("node {}: {}", detail::quote(node.child("Name").text().as_string("Node")), message);
}

void Element::warn(const std::string& message) const { project_->job.report(at(), inNode(message)); }

void Element::fail(const std::string& message) const {
    throw Error({{.line = at().line, .column = at().column, .message = inNode(message)}});
}

}  // namespace mote::foreign::effekseer
