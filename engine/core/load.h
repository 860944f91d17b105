#pragma once

#include <mote/files.h>

#include <any>
#include <map>
#include <typeindex>

#include "data.h"

namespace mote::detail {

class FileWatch;

/// Texts to read in place of files, by `FilesAccess::identityOf`.
using FileTexts = std::map<std::filesystem::path, std::string>;

/// State that a file shares with all the files it names while they are read. It caches what is named several times, and
/// makes the limits hold for all the files together.
struct Load {
    /// Is told of each file that is read.
    FileWatch* watch = nullptr;
    const FileTexts* unsaved = nullptr;  ///< An editor's open documents.
    std::size_t values = 0;              ///< Counted against `mostData`.
    std::size_t emitters = 0;            ///< Emitters compiled so far.
    std::map<std::pair<std::type_index, std::string>, std::any> made{};

    /// Adds to `values`. False once the total is over `mostData`.
    bool count(std::size_t moreValues) { return (values += moreValues) <= mostData; }

    /// Caches the result of `make` by its type and `path`.
    template <class T, class Make>
    T once(const std::string& path, Make make) {
        std::any& known = made[{typeid(T), path}];
        if (!known.has_value()) known = T(make());
        return std::any_cast<T>(known);
    }
};

template <class T>
using Shared = Result<std::shared_ptr<const T>>;

template <class T>
Shared<T> share(Result<T> result) {
    if (!result) return result.diagnostics();
    return {std::make_shared<const T>(std::move(result.value())), result.diagnostics()};
}

/// Joins the `Load` that `source` is part of, or else begins one that lasts as long as this object.
class Loading {
public:
    explicit Loading(Files source);

    Load* operator->() const { return load_.get(); }

    Files files;

private:
    std::shared_ptr<Load> load_;
};

}  // namespace mote::detail
