#pragma once

#include <map>
#include <pugixml.hpp>

#include "job.h"
#include "pictures.h"
#include "trees.h"

/// Reads Effekseer's projects. Their time is in frames, and they leave out every value that is a default.
namespace mote::foreign::effekseer {

inline constexpr float framesPerSecond = 60;

/// Where the layout of a project has changed. Each is the first that reads as its release does.
enum class Release { V150, V160, V170, V180 };

struct Project {
    explicit Project(Job& owner) : job(owner) {}

    Job& job;
    pugi::xml_document document;
    std::optional<Lines> lines;               ///< An `.efkefc` has none.
    std::array<int, 3> version{};             ///< As 180, a stage from alpha to final, and that stage's number.
    std::map<std::string, Picture> pictures;  ///< By the name that the project has for each.
    std::map<std::string, std::string> meshes;

    /// From the bytes of an `.efkproj` or an `.efkefc`. Throws `Error`.
    void load(const std::string& bytes);
    [[nodiscard]] bool isBefore(Release release) const;
};

/// One XML element, or the place of one that is left out. A value that is wrong throws `Error`.
class Element {
public:
    Element(Project& project, pugi::xml_node node) : project_(&project), node_(node), nearest_(node) {}

    explicit operator bool() const { return !node_.empty(); }
    [[nodiscard]] Project& project() const { return *project_; }
    /// Names with slashes between them.
    [[nodiscard]] Element operator[](const std::string& path) const;
    [[nodiscard]] std::vector<Element> children() const;
    [[nodiscard]] std::string_view name() const { return node_.name(); }
    /// Whether an element of this name lies in it, but not within another node.
    [[nodiscard]] bool holds(std::string_view prefix) const;

    [[nodiscard]] std::string text() const { return node_.child_value(); }
    [[nodiscard]] float number(float fallback = 0) const;
    [[nodiscard]] int whole(int fallback = 0) const { return static_cast<int>(number(static_cast<float>(fallback))); }
    [[nodiscard]] bool flag(bool fallback = false) const;
    /// `forever` if it is infinite.
    [[nodiscard]] float count(float fallback) const;
    [[nodiscard]] Range<float> range(float fallback = 0) const;
    [[nodiscard]] glm::vec3 vector(glm::vec3 fallback = glm::vec3(0)) const;
    [[nodiscard]] Range<glm::vec3> vectors(glm::vec3 fallback = glm::vec3(0)) const;
    /// From 0 to 1.
    [[nodiscard]] glm::vec4 color(glm::vec4 fallback = glm::vec4(1)) const;

    [[nodiscard]] Position at() const;
    /// Both name the node that the element is in.
    void warn(const std::string& message) const;
    [[noreturn]] void fail(const std::string& message) const;

private:
    [[nodiscard]] std::string inNode(const std::string& message) const;

    Project* project_;
    pugi::xml_node node_;
    pugi::xml_node nearest_;  ///< Itself, or the last ancestor that exists.
};

}  // namespace mote::foreign::effekseer
