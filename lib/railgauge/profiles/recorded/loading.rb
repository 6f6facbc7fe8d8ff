# frozen_string_literal: true

module Railgauge
  module Profiles
    module Recorded
      # A boot by gem and by initializer, each list with the slowest first.
      class Loading < Value
        attr_reader :total #: BootPart
        # What loading each one's own files took. The app's folders are among them.
        attr_reader :gems #: Array[BootPart]
        # Each with the files that it has loaded.
        attr_reader :initializers #: Array[BootPart]

        #: (Hash[String, untyped]) -> Loading
        def self.from_probe(fields)
          sees_memory = fields.fetch("sees_memory")
          lists = %i[gems initializers].to_h do |name|
            parts = fields.fetch(name.to_s).map { |row| BootPart.from_row(row, sees_memory:) } #: Array[BootPart]
            [name, parts.sort_by { |part| -part.wall_s }]
          end
          wall_s, rss, objects = fields.fetch("total")
          new(total: BootPart.from_row(["all", nil, nil, wall_s, rss, objects], sees_memory:), **lists)
        end
      end
    end
  end
end
