#pragma once

#include <map>
#include <pugixml.hpp>

#include "job.h"
#include "pictures.h"
#include "trees.h"

/// Reads Effekseer's projects. Their time is in frames, and they leave out every value that is a default.
namespace mote::foreign::effekseer {

inline constexpr float framesPerSecond = 60;

/// The releases that changed a project's layout. `isBefore` knows the first prerelease with each layout.
enum class Release { V150, V160, V170, V180 };

struct Project {
    explicit Project(Job& owner) : job(owner) {}

    Job& job;
    pugi::xml_document document;
    std::optional<Lines> lines;    ///< An `.efkefc` has none.
    std::array<int, 3> version{};  ///< The release (180 for 1.80), the stage from alpha to final, and its number.
    std::map<std::string, Picture> pictures;  ///< Keyed by the project's name for each texture.
    std::map<std::string, std::string> meshes;

    /// Loads the bytes of an `.efkproj` or an `.efkefc`. Throws `Error`.
    void load(const std::string& bytes);
    [[nodiscard]] bool isBefore(Release release) const;
};

/// One XML element, which may be absent. Reading a malformed value throws `Error`.
class Element {
public:
    Element(Project& project, pugi::xml_node node) : project_(&project), node_(node), nearest_(node) {}

    explicit operator bool() const { return !node_.empty(); }
    [[nodiscard]] Project& project() const { return *project_; }
    /// The descendant at `path`, which is element names with slashes between them.
    [[nodiscard]] Element operator[](const std::string& path) const;
    [[nodiscard]] std::vector<Element> children() const;
    [[nodiscard]] std::string_view name() const { return node_.name(); }
    /// Whether a descendant's name starts with `prefix`, not counting those within child nodes.
    [[nodiscard]] bool holds(std::string_view prefix) const;

    [[nodiscard]] std::string text() const { return node_.child_value(); }
    [[nodiscard]] float number(float fallback = 0) const;
    [[nodiscard]] int whole(int fallback = 0) const { return static_cast<int>(number(static_cast<float>(fallback))); }
    [[nodiscard]] bool flag(bool fallback = false) const;
    /// A whole number, or `forever` if the element says that it is infinite.
    [[nodiscard]] float count(float fallback) const;
    [[nodiscard]] Range<float> range(float fallback = 0) const;
    [[nodiscard]] glm::vec3 vector(glm::vec3 fallback = glm::vec3(0)) const;
    [[nodiscard]] Range<glm::vec3> vectors(glm::vec3 fallback = glm::vec3(0)) const;
    /// A colour, with channels from 0 to 1.
    [[nodiscard]] glm::vec4 color(glm::vec4 fallback = glm::vec4(1)) const;

    [[nodiscard]] Position at() const;
    /// Both messages name the Effekseer node that the element is in.
    void warn(const std::string& message) const;
    [[noreturn]] void fail(const std::string& message) const;

private:
    [[nodiscard]] std::string inNode(const std::string& message) const;

    Project* project_;
    pugi::xml_node node_;
    pugi::xml_node nearest_;  ///< This element, or else its nearest ancestor that exists.
};

}  // namespace mote::foreign::effekseer
