# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Sources
      # Proposes actions for any Rack app: the home page, each that a line like `get "/about"` declares, and the
      # branches of Roda's tree.
      class RackSource < Source
        FILES = "{config.ru,*.rb,{app,lib}/*.rb,{routes,app/routes,app/controllers}/**/*.rb}" #: String
        DECLARATION = %r{^\s*(?:get|map)\W+(/[\w/.-]*)["']} #: Regexp

        # @rbs @outline: Outline

        #: (Outline) -> void
        def initialize(outline)
          super()
          @outline = outline
        end

        # A branch may only lead on to others, so it is a guess.
        # @rbs override
        def actions
          texts = @outline.files(FILES).map { |file| text_of(file) }
          declared = ["/", *texts.flat_map { |text| text.scan(DECLARATION).flatten }]
          branches = texts.flat_map { |text| Routing::RodaTree.paths_in(text) }
          (declared | branches).grep_v(Routing::Ranking::AVOIDED).first(RoutesSource::MOST_PAGES).map do |path|
            room = RoutesSource::MOST_PAGES unless declared.include?(path)
            Draft.new(name: path, lines: ["user.get #{Literal.of(path)}"], room:)
          end
        end

        private

        #: (String) -> String
        def text_of(file)
          AppText.read(file)
        rescue InputError
          # Ruby allows source in other encodings. Such a file only has no pages to propose.
          ""
        end
      end
    end
  end
end
