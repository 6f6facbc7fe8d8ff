# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Logs
      # What the app's router made of some requests.
      class Recognition < Reading
        attr_reader :targets #: Array[Target]
        # For each request, the index of its target and the value of each parameter; or nothing, if no route takes it.
        # A value that could be personal is a number that stands for it.
        attr_reader :requests #: Array[Array[Integer | String]]

        # @rbs override
        def self.stored_fields(object)
          super.merge(targets: object.fetch("targets").map { |target| Target.from_stored(target.compact) })
        end

        # The paths lie in a private folder only while the app reads them.
        #: (Array[Request], Tryout) -> Recognition
        def self.by_router(requests, tryout)
          System::Scratch.open do |folder|
            list = File.join(folder, "requests")
            File.open(list, "wb") do |file|
              requests.each { |request| file.puts(request.line) }
            end
            tryout.recognize(list)
          end
        end

        # Without a router, no other path can be told from one that holds a name.
        #: (Array[Request], Array[String]) -> Recognition
        def self.by_fixed_paths(requests, paths)
          answers = requests.map { |request| [*(paths.index(request.path) if request.verb == "GET")] }
          new(targets: paths.map { |path| Target.new(verb: "GET", path:) }, requests: answers)
        end
      end
    end
  end
end
