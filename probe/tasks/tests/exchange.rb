module RailgaugeProbe
  module TestsTask
    # One request to a controller with its answer, and the database before and after.
    class Exchange
      MOST_UPLOAD_BYTES = 1024 * 1024
      # The others say nothing to the app, or are supplied afresh.
      KEPT_HEADERS = /\AHTTP_(ACCEPT|AUTHORIZATION|TURBO_FRAME|\w*(TOKEN|KEY)|X_(?!FORWARDED|REAL_IP|REQUEST_ID)\w+)\z/
      USUAL_ACCEPT = %r{\A(text/html|text/xml,application/xml,application/xhtml|\z)}

      # The content of one that is too large is nil.
      Upload = Struct.new(:name, :type, :content)

      attr_reader :verb, :path, :host, :path_parameters, :query, :body, :headers, :before, :after
      attr_reader :status, :location, :media_type, :answer, :account
      # The records that it loaded, and the SQL that it sent.
      attr_reader :records, :statements

      # The parameters are copied now, since a controller may change them.
      def initialize(controller, request, tables)
        @controller = controller
        @verb = request.request_method
        @path = request.path
        @host = request.host
        @path_parameters = request.path_parameters.stringify_keys
        @query = copy(request.query_parameters)
        @body = copy(request.request_parameters)
        @json = request.content_mime_type.to_s.include?("json")
        @headers = headers_of(request)
        @records = []
        @statements = []
        @before = Snapshot.take(tables)
      end

      def finish
        response = @controller.response
        @status = response.status
        @location = response.location
        @media_type = response.content_type.to_s[/[^;]*/]
        @answer = parsed(response.body) if media_type.include?("json")
        @after = read? ? before : Snapshot.take(before.tables)
        @account = Account.new(@controller, after).row
      end

      def controller
        @controller.class.controller_path
      end

      def action
        @controller.action_name
      end

      def read?
        %w[GET HEAD].include?(verb)
      end

      # A controller test makes its path up, and may take a route with another action or format.
      def routed_alike?
        routed = ::Rails.application.routes.recognize_path(path, method: verb).stringify_keys
        %w[action format].all? { |key| routed[key].nil? || routed[key].to_s == path_parameters[key].to_s }
      rescue
        true # A constraint needs more than the path.
      end

      def json?
        @json
      end

      # The rows that it loaded, in order, each with its record.
      def loaded
        @loaded ||= records.map { |record| [before.row_of(record), record] }.select(&:first).uniq(&:first)
      end

      private

      def copy(data)
        case data
        when Hash then data.map { |key, value| [key.to_s, copy(value)] }.to_h
        when Array then data.map { |item| copy(item) }
        when String then data.dup
        else data.respond_to?(:original_filename) ? upload_of(data) : data
        end
      end

      def upload_of(file)
        content = File.binread(file.path) if File.size(file.path) <= MOST_UPLOAD_BYTES
        Upload.new(file.original_filename, file.content_type.presence, content)
      end

      def headers_of(request)
        kept = request.env.select { |name, value| name =~ KEPT_HEADERS && name !~ /[CX]SRF/ && value }
        kept.delete("HTTP_ACCEPT") if kept["HTTP_ACCEPT"].to_s =~ USUAL_ACCEPT
        kept.map { |name, value| [name.split("_").drop(1).map(&:capitalize).join("-"), value.to_s] }.to_h
      end

      def parsed(text)
        ::JSON.parse(text)
      rescue ::JSON::ParserError
        nil
      end
    end
  end
end
