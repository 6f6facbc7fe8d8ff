module RailgaugeProbe
  module TestsTask
    # An exchange in terms that hold in any database, as Onboarding::Tests::Request reads it.
    class Description
      CREDENTIAL_HEADER = /authorization|token|key/i
      CREDENTIAL = /\A(?<before>(?:(?:Bearer|Token) +(?:token="?)?)?)(?<token>[^\s",]+)(?<after>"?)\z/i

      def initialize(exchange, world)
        @exchange = exchange
        @world = world
        @effects = Effects.new(exchange)
        @values = Values.new(exchange, @effects, world)
      end

      # The request comes first, since its values explain some of the changes.
      def to_h
        request.merge(answer, data, writes)
      end

      private

      def request
        {
          "verb" => @exchange.verb, "controller" => @exchange.controller, "action" => @exchange.action,
          "path" => path, "query" => @values.of("", @exchange.query), "body" => @values.of("", @exchange.body),
          "json" => @exchange.json?, "headers" => @exchange.headers.map { |name, text| [name, header(name, text)] }.to_h
        }
      end

      def answer
        {
          "status" => @exchange.status, "media_type" => @exchange.media_type, "location" => location_pattern,
          "form_suffix" => form_suffix,
          "token_place" => place_of { |key, value| key =~ /token|jwt/i && value.is_a?(String) }
        }
      end

      def data
        account = @exchange.account && @exchange.before.counterpart(@exchange.account)
        {
          "account" => account && @world.label(account), "rows" => @world.labels, "lists" => @effects.lists,
          "loaded" => @exchange.loaded.map { |row, _record| @world.label(row) }, "queries" => @exchange.statements.size
        }
      end

      def writes
        switches = @effects.switches - @values.explained
        {
          "inserted" => @effects.inserted.map { |row| insertion(row) },
          "deleted" => @effects.deleted.map { |row| @world.label(row) },
          "updates" => (@effects.changes - switches).any?,
          "switches" => switches.map { |change| switch(change) }.uniq,
          "disturbs_account" => @effects.disturbs_account?
        }
      end

      # Text and values in turn.
      def path
        rest = @exchange.path
        parts = @exchange.path_parameters.except("controller", "action", "format").flat_map do |key, value|
          part = @values.of_row(key, value.to_s)
          before, found, after = rest.partition(segment_pattern(value))
          next [] if part.nil? || found.empty?

          rest = after
          [before, part]
        end
        parts << rest
      end

      def segment_pattern(value)
        escaped = ::ActionDispatch::Journey::Router::Utils.escape_segment(value.to_s)
        /(?<![\w-])#{Regexp.escape(escaped)}(?![\w-])/
      end

      # A token that no row holds was issued by the app, or signed with the tests' own key.
      def header(name, text)
        parts = CREDENTIAL.match(text)
        token = parts && @values.of_row(name.downcase.tr("-", "_"), parts[:token])
        token ||= {"kind" => "token"} if name =~ CREDENTIAL_HEADER
        return [text] unless token

        parts ? [parts[:before], token, parts[:after]] : [{"kind" => "secret"}]
      end

      def location_path
        url = URI.parse(@exchange.location.to_s)
        url.path.presence || "/" if @exchange.location && [nil, @exchange.host].include?(url.host)
      rescue URI::InvalidURIError
        nil
      end

      # The segments of the path that it redirected to, with nil for each that may vary.
      def location_pattern
        return unless location_path

        varying = parameters_of(location_path).except(:controller, :action, :format).values
        patterns = varying.map { |value| segment_pattern(value) } << /\d/
        location_path.split("/", -1).map { |segment| segment if patterns.none? { |pattern| segment =~ pattern } }
      end

      def parameters_of(path)
        ::Rails.application.routes.recognize_path(path)
      rescue
        {}
      end

      # What the path of the page with this request's form has after the request's own.
      def form_suffix
        return if @exchange.read?

        actions = {"/edit" => "edit", "/new" => "new", "" => nil}
        actions.keys.find do |suffix|
          found = parameters_of(@exchange.path + suffix)
          found[:controller] == @exchange.controller && [nil, found[:action]].include?(actions[suffix])
        end
      end

      def insertion(row)
        {
          "table" => row.table.name, "references" => @world.references(row), "single" => @effects.single?(row),
          "numbered" => row.stored[row.table.key].is_a?(Integer), "places" => places_of(row)
        }
      end

      # By column, where the answer names a new row: the number of a segment of the redirect, or the keys in its JSON.
      def places_of(row)
        columns = row.table.columns.keys.select { |column| column == row.table.key || row.table.unique_text?(column) }
        columns.map { |column| [column, place_of_value(column, row.stored[column].to_s)] }.select(&:last).to_h
      end

      # The path must be about the new row, and not about a parent that happens to have its id.
      def place_of_value(column, text)
        in_json = place_of { |key, value| key == column && value.to_s == text }
        return {"keys" => in_json} if in_json
        return unless location_path

        segment = location_path.split("/").rindex { |each| each == text || each.start_with?("#{text}-") }
        own = text !~ /\A\d+\z/ || parameters_of(location_path)[:controller] == @exchange.controller
        {"segment" => segment} if segment && own
      end

      # The keys that lead to the first value of the JSON answer that the block accepts.
      def place_of(data = @exchange.answer, &wanted)
        return unless data.is_a?(Hash)

        key = data.keys.find { |each| wanted.call(each, data[each]) }
        return [key] if key

        data.each do |outer, inner|
          keys = place_of(inner, &wanted)
          return [outer, *keys] if keys
        end
        nil
      end

      # Values that are no plain state count only as being there or not.
      def switch(change)
        table = change.old.table
        from, to = [change.old, change.new].map do |row|
          value = row.read(change.column)
          (value.nil? || !(table.time?(change.column) || table.reference?(change.column))) ? value.inspect : "set"
        end
        {"column" => "#{table.name}.#{change.column}", "from" => from, "to" => to}
      end
    end
  end
end
