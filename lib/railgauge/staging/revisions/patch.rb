# frozen_string_literal: true

module Railgauge
  module Staging
    module Revisions
      # The changes that a variant makes to its copy of an app.
      class Patch
        FILE_HEADER = %r{^--- .*\n\+\+\+ b/([^\t\n]+)\t?\n@@ }n #: Regexp

        # @rbs @file: String
        # @rbs @variant: String

        #: (Variant) -> Patch?
        def self.of(variant)
          file = variant.patch
          new(file, variant: variant.name) if file
        end

        #: (String, variant: String) -> void
        def initialize(file, variant:)
          @file = file
          @variant = variant
        end

        # Of the files that it changes or adds, from the app's root.
        #: () -> Array[String]
        def paths = File.binread(@file).scan(FILE_HEADER).flatten.map { |path| System::Utf8.labelled(path.to_s) }

        # git replaces a file, and follows no link, so nothing outside the folder can change.
        #: (String) -> void
        def apply_in(folder)
          outside_any_repository = {"GIT_CEILING_DIRECTORIES" => File.dirname(File.realpath(folder))}
          words = ["apply", "--unidiff-zero", "--ignore-whitespace", "--whitespace=nowarn", @file]
          return if System::Git.run(folder, "-c", "core.autocrlf=false", *words, env: outside_any_repository)

          hint = "it needs git, and files that have not changed since it was written"
          raise MeasureError.new("the patch #{File.basename(@file)} does not apply", hint:, variant: @variant)
        end
      end
    end
  end
end
