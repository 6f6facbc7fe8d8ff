# frozen_string_literal: true

module Railgauge
  module Manual
    # A made-up log of the shop, in the format of Rails in production.
    module SampleLog
      REQUESTS = [
        [550, "GET", "/products/product-%d", "ProductsController#show", "200 OK"],
        [250, "GET", "/products", "ProductsController#index", "200 OK"],
        [80, "GET", "/orders", "OrdersController#index", "200 OK"],
        [50, "GET", "/orders/%d", "OrdersController#show", "200 OK"],
        [50, "POST", "/orders", "OrdersController#create", "302 Found"],
        [20, "GET", "/wp-login.php", nil, nil]
      ].freeze
      ORDER = '  Parameters: {"authenticity_token"=>"[FILTERED]", "order"=>{"product_id"=>"%d", "quantity"=>"1"}}'

      def self.text
        random = Random.new(1)
        requests = REQUESTS.flat_map { |count, *request| [request] * count }.shuffle(random:)
        requests.each_with_index.flat_map do |request, index|
          time = Time.utc(2025, 3, 3, 12) + index
          prefix = "I, [#{time.strftime("%FT%T.%6N")} #7]  INFO -- : [#{random.bytes(8).unpack1("H*")}] "
          popular_id = (2000**random.rand).floor
          lines(*request, time:, id: popular_id).map { |line| "#{prefix}#{line}\n" }
        end.join
      end

      def self.lines(verb, path, action, status, time:, id:)
        started = %(Started #{verb} "#{path.sub("%d", id.to_s)}" for 203.0.113.7 at #{time.strftime("%F %T %z")})
        return [started, %(ActionController::RoutingError (No route matches [#{verb}] "#{path}"):)] unless action

        parameters = (format(ORDER, id) if verb == "POST")
        [started, "Processing by #{action} as HTML", *parameters, "Completed #{status} in 9ms"]
      end
    end
  end
end
