# Writes OUTPUT, a C++ source whose FUNCTION gives each of FILES (paths under ROOT, joined by |) as text.
string(REPLACE "|" ";" files "${FILES}")
set(entries "")
foreach(path IN LISTS files)
  file(READ "${ROOT}/${path}" text)
  string(APPEND entries "    {\"${path}\", R\"lifesim(${text})lifesim\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"sim/input/json/embedded.h\"

namespace ${NAMESPACE} {

constexpr EmbeddedFile kEmbeddedFiles[] = {
${entries}};

std::span<const EmbeddedFile> ${FUNCTION}() { return kEmbeddedFiles; }

}  // namespace ${NAMESPACE}
")
