# frozen_string_literal: true

module Railgauge
  module Traffic
    # Finds the passwords and tokens that a scenario sends, since the app may log them.
    module ScenarioSecrets
      # In a form, a query, a JSON body or headers: all that lies under a secret's name, and URLs' own secrets.
      #: (Request::argument) -> Array[String]
      def self.in_fields(data)
        case data
        when Hash then data.flat_map { |name, value| in_field(name.to_s, value) }
        when Array then data.flat_map { |item| in_fields(item) }
        when String then System::Masking::Shapes.values_in(data)
        else []
        end
      end

      # By path, a name without its secrets that no other path has. It is the same each time that a run is resumed.
      #: (Workload) -> Hash[String, String]
      def self.action_names(workload)
        paths = workload.paths
        in_files = System::Masking::KeyFiles.secrets_in(workload.root)
        secrets = System::Secrets.new([ENV.to_h, workload.env]).with(in_files)
        namesakes = paths.group_by { |path| secrets.scrub(path) }
        paths.to_h do |path|
          name = secrets.scrub(path)
          place = namesakes.fetch(name).index(path).to_i
          [path, place.zero? ? name : "#{name} (#{place + 1})"]
        end
      end

      #: (String, Request::argument) -> Array[String]
      def self.in_field(name, value)
        return in_fields(value) unless System::Masking::Names.secret?(name)

        values = Http::Form.values_in(value)
        name.casecmp?("cookie") ? values.flat_map { |line| line.scrub.scan(/=([^;]+)/).flatten.compact } : values
      end
      private_class_method :in_field
    end
  end
end
