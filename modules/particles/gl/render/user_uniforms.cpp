#include "user_uniforms.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "gl_state_guard.h"
#include "uniforms.h"

namespace mote::detail {
namespace {

/// How many numbers a type takes. 0 for any but a number or a vector.
int lengthOf(GLenum type) {
    constexpr std::array<std::array<GLenum, 4>, 4> byLength{
        {{GL_FLOAT, GL_INT, GL_UNSIGNED_INT, GL_BOOL},
         {GL_FLOAT_VEC2, GL_INT_VEC2, GL_UNSIGNED_INT_VEC2, GL_BOOL_VEC2},
         {GL_FLOAT_VEC3, GL_INT_VEC3, GL_UNSIGNED_INT_VEC3, GL_BOOL_VEC3},
         {GL_FLOAT_VEC4, GL_INT_VEC4, GL_UNSIGNED_INT_VEC4, GL_BOOL_VEC4}}};
    for (std::size_t i = 0; i < byLength.size(); i++) {
        if (std::find(byLength[i].begin(), byLength[i].end(), type) != byLength[i].end())
            return static_cast<int>(i) + 1;
    }
    return 0;
}

/// Whether `value` suits a uniform of `length` numbers, or with 0 a texture. Three numbers may be a colour.
bool fits(const UniformValue& value, int length) {
    const auto holds = [&value]<class T>(const T& /*tag*/) { return std::holds_alternative<T>(value.form); };
    if (holds(Param{})) return length > 0;
    if (holds(glm::vec3()) || holds(Color{})) return length >= 3;
    return length == (holds(0.0) ? 1 : (holds(glm::vec2()) ? 2 : (holds(glm::vec4()) ? 4 : 0)));
}

void setNumbers(GLint location, GLenum type, glm::dvec4 numbers) {
    const glm::vec4 reals(glm::clamp(numbers, -1e38, 1e38));
    const glm::ivec4 wholes(glm::clamp(glm::round(numbers), double{INT32_MIN}, double{INT32_MAX}));
    const glm::uvec4 naturals(glm::clamp(glm::round(numbers), 0.0, double{UINT32_MAX}));
    switch (type) {
        case GL_BOOL:
        case GL_FLOAT: glUniform1fv(location, 1, &reals.x); break;
        case GL_BOOL_VEC2:
        case GL_FLOAT_VEC2: glUniform2fv(location, 1, &reals.x); break;
        case GL_BOOL_VEC3:
        case GL_FLOAT_VEC3: glUniform3fv(location, 1, &reals.x); break;
        case GL_BOOL_VEC4:
        case GL_FLOAT_VEC4: glUniform4fv(location, 1, &reals.x); break;
        case GL_INT: glUniform1iv(location, 1, &wholes.x); break;
        case GL_INT_VEC2: glUniform2iv(location, 1, &wholes.x); break;
        case GL_INT_VEC3: glUniform3iv(location, 1, &wholes.x); break;
        case GL_INT_VEC4: glUniform4iv(location, 1, &wholes.x); break;
        case GL_UNSIGNED_INT: glUniform1uiv(location, 1, &naturals.x); break;
        case GL_UNSIGNED_INT_VEC2: glUniform2uiv(location, 1, &naturals.x); break;
        case GL_UNSIGNED_INT_VEC3: glUniform3uiv(location, 1, &naturals.x); break;
        case GL_UNSIGNED_INT_VEC4: glUniform4uiv(location, 1, &naturals.x); break;
        default: break;
    }
}

/// Whether the user's GLSL declares this uniform. Others are Mote's, or a driver's own: some drivers list their tables
/// of constants, such as `_main_0_gp5fp[0]`.
bool isUsers(std::string_view name, std::initializer_list<const ShaderSource*> sources) {
    if (name.starts_with("mote") || name.starts_with("Mote") || name.starts_with("gl_") || name == "time") return false;
    // A macro may have put a name together, which is then in no source.
    return std::isalpha(static_cast<unsigned char>(name.front())) != 0 ||
           std::any_of(sources.begin(), sources.end(), [name](const ShaderSource* source) {
               return findName(source->code, name.substr(0, name.find('.'))) != std::string::npos;
           });
}

/// An error at the first line that has `name` in it.
Error errorAbout(std::initializer_list<const ShaderSource*> sources, const std::string& name,
                 const std::string& problem) {
    const ShaderSource& source = **std::find_if(sources.begin(), sources.end() - 1, [&name](const ShaderSource* each) {
        return findName(each->code, name) != std::string::npos;
    });
    const std::string_view before =
        std::string_view(source.code).substr(0, source.keepsLines ? findName(source.code, name) : 0);
    return Error({{.file = source.origin,
                   .line = source.line + static_cast<int>(std::count(before.begin(), before.end(), '\n')),
                   .message = fmt::format("the uniform '{}' {}", name, problem)}});
}

}  // namespace

void MaterialTextures::bind(GLuint unit, const Asset<Image>* texture) {
    context_.state().activate(unit, GL_TEXTURE_2D, 0);
    if (texture == nullptr) texture = &white_;
    if (const auto known = textures_.find(*texture); known != textures_.end())
        return glBindTexture(GL_TEXTURE_2D, known->second);

    std::erase_if(textures_, [](const auto& item) { return item.first.isGone(); });
    std::shared_ptr<const Image> image = images_.find(*texture);
    if (const GLint largest = context_.limits.textureSide;
        image && std::max(image->width(), image->height()) > largest) {
        images_.warnOfWhite(*texture, fmt::format("this OpenGL takes at most {} pixels each way", largest));
        image = nullptr;
    }
    if (!image) image = white_.data;
    context_.state().prepareUploads();
    glBindTexture(GL_TEXTURE_2D, textures_.emplace(*texture, context_).first->second);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width(), image->height(), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image->data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

UserUniforms::UserUniforms(const gl::Program& program, std::span<const Uniform> listed,
                           std::initializer_list<const ShaderSource*> sources) {
    GLuint textures = 0;
    for (const gl::ActiveUniform& uniform : program.uniforms()) {
        if (!isUsers(uniform.name, sources)) continue;
        const bool isTexture = uniform.type == GL_SAMPLER_2D;
        if (uniform.isArray || uniform.location < 0 || (!isTexture && lengthOf(uniform.type) == 0))
            throw errorAbout(sources, uniform.name, "must be a number, a vector or a sampler2D, in no array or block");
        for (const Uniform& given : listed) {
            if (given.name != uniform.name || fits(given.value, lengthOf(uniform.type))) continue;
            constexpr std::array needs{"a texture", "one number", "two numbers", "three numbers or a colour",
                                       "four numbers or a colour"};
            throw errorAbout(
                sources, uniform.name,
                fmt::format("needs {} in 'uniforms'", needs.at(static_cast<std::size_t>(lengthOf(uniform.type)))));
        }
        if (isTexture && textures == materialTextures)
            throw errorAbout(sources, uniform.name,
                             fmt::format("is one too many; a shader has at most {} textures", materialTextures));
        if (isTexture) glUniform1i(uniform.location, static_cast<GLint>(FirstMaterialUnit + textures++));
        uniforms_.push_back(uniform);
    }
}

void UserUniforms::apply(std::span<const UniformSetting> settings, MaterialTextures& textures) const {
    GLuint unit = FirstMaterialUnit;
    for (const gl::ActiveUniform& uniform : uniforms_) {
        const auto setting = std::find_if(settings.begin(), settings.end(), [&uniform](const UniformSetting& given) {
            return given.name == uniform.name;
        });
        if (uniform.type == GL_SAMPLER_2D) {
            textures.bind(unit++, setting != settings.end() ? setting->texture : nullptr);
        } else if (setting != settings.end()) {
            setNumbers(uniform.location, uniform.type, setting->numbers);
        }
    }
}

}  // namespace mote::detail
