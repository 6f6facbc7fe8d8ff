# frozen_string_literal: true

module Railgauge
  module Work
    module Changes
      # Finds by their names the lines that may call a method, or render a template.
      class Callers
        # A caller names the class for these.
        ENTRIES = %w[initialize perform call].freeze #: Array[String]
        # A name in more files than this says nothing.
        MOST_FILES = 20 #: Integer

        # @rbs @app: AppText

        #: (AppText) -> void
        def initialize(app)
          @app = app
        end

        #: (AppText::Spot) -> Array[AppText::Spot]
        def of(spot)
          stem = File.basename(spot.file)[/\A_?([^.]*)/, 1].to_s
          return of_template(spot.file, stem) if TemplateText::COMMENTS.key?(File.extname(spot.file))

          name = spot.method_name
          return [] unless name

          constant = Autoload.constant_name(stem)
          return mentions(@app.files_with(constant) - [spot.file], constant) if ENTRIES.include?(name)

          mentions(files_that_may_call(name, spot.file, constant), name).reject { |other| other.method_name == name }
        end

        private

        # Where others have a method of that name too, only the files that speak of this one's class.
        #: (String, String, String) -> Array[String]
        def files_that_may_call(name, file, constant)
          files = @app.files_with(name)
          definition = /\bdef (?:self\.)?#{Regexp.escape(name)}(?![\w?!])/
          return files if (files - [file]).none? { |other| @app.read(other).match?(definition) }

          files.select { |other| other == file || @app.read(other).match?(/\b#{Regexp.escape(constant)}\b/i) }
        end

        #: (Array[String], String) -> Array[AppText::Spot]
        def mentions(files, name) = spots(files, /(?<![\w@])#{Regexp.escape(name)}(?![\w?!]|: )/)

        # By its folder and name, or by its name alone from that folder's own views and controller.
        #: (String, String) -> Array[AppText::Spot]
        def of_template(file, stem)
          folder = File.dirname(file).sub(%r{\A(?:app/)?views/?}, "")
          path = "#{folder}/#{stem}"
          own_code = %r{/#{Regexp.escape(folder)}(?:/|_controller)}
          near = (@app.files_with(stem) - [file]).select { |other| folder.empty? || other.match?(own_code) }
          by_name = /\b(?:render|partial|erb|haml|slim)\b.*["':@.\s]#{Regexp.escape(stem)}s?\b/
          spots(@app.files_with(path), %r{["'/]#{Regexp.escape(path)}\b}) + spots(near, by_name)
        end

        #: (Array[String], Regexp) -> Array[AppText::Spot]
        def spots(files, pattern)
          (files.size > MOST_FILES) ? [] : files.flat_map { |file| @app.spots_in(file, pattern) }
        end
      end
    end
  end
end
