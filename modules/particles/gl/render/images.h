#pragma once

#include <mote/asset.h>

#include <map>

namespace mote::detail {

/// Reads each texture file once.
class Images {
public:
    explicit Images(const WarningHandler& onWarning) : onWarning_(onWarning) {}

    /// Null if the texture can't be loaded, with a warning the first time.
    std::shared_ptr<const Image> find(const Asset<Image>& texture);
    /// What `builtinFineAlpha` gives, or null.
    std::shared_ptr<const Image> findFineAlpha(const Asset<Image>& texture);
    void warnOfWhite(const Asset<Image>& texture, const std::string& problem) const;

private:
    const WarningHandler& onWarning_;
    std::map<std::string, std::shared_ptr<const Image>> files_;
    std::map<std::string, std::shared_ptr<const Image>> fineAlphas_;
};

/// Identifies a texture by its `Image`, which the key doesn't keep alive, or else by its path.
struct ImageKey {
    explicit ImageKey(const Asset<Image>& texture) : path(texture.data ? "" : texture.path), made(texture.data) {}

    std::string path;
    std::weak_ptr<const Image> made;

    [[nodiscard]] bool isGone() const { return path.empty() && made.expired(); }

    /// Compares with an asset as with its key, so that a search copies nothing.
    struct Less {
        using is_transparent = void;

        template <class A, class B>
        bool operator()(const A& a, const B& b) const {
            if (!pathOf(a).empty() || !pathOf(b).empty()) return pathOf(a) < pathOf(b);
            return imageOf(a).owner_before(imageOf(b));
        }
        static std::string_view pathOf(const ImageKey& key) { return key.path; }
        static std::string_view pathOf(const Asset<Image>& texture) {
            return texture.data ? std::string_view() : texture.path;
        }
        static const std::weak_ptr<const Image>& imageOf(const ImageKey& key) { return key.made; }
        static const std::shared_ptr<const Image>& imageOf(const Asset<Image>& texture) { return texture.data; }
    };
};

}  // namespace mote::detail
