# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Sources
      # Proposes actions for any Rack app: the home page, and each that a line like `get "/about"` declares.
      class RackSource < Source
        FILES = "{config.ru,*.rb,{app,lib}/*.rb}" #: String
        DECLARATION = %r{^\s*(?:get|map)\W+(/[\w/.-]*)["']} #: Regexp

        # @rbs @outline: Outline

        #: (Outline) -> void
        def initialize(outline)
          super()
          @outline = outline
        end

        #: () -> Array[Draft]
        def actions
          declared = @outline.files(FILES).flat_map { |file| paths_in(file) }
          paths = ["/", *declared].uniq.grep_v(RoutesSource::AVOIDED).first(RoutesSource::MOST_ACTIONS)
          paths.map { |path| Draft.new(name: path, lines: ["user.get #{Literal.of(path)}"]) }
        end

        private

        #: (String) -> Array[String]
        def paths_in(file)
          AppText.read(file).scan(DECLARATION).flatten
        rescue InputError
          # Ruby allows source in other encodings. Such a file only has no pages to propose.
          []
        end
      end
    end
  end
end
