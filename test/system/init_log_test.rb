# frozen_string_literal: true

require "test_helper"
require "zlib"

module Railgauge
  # `init --log` on the manual's shop, with more kinds of route than that has.
  class InitLogTest < Test
    include CommandCase

    ROUTES = <<~RUBY
      class Docs < Rails::Engine
        routes.draw { get "guide", to: "pages#guide" }
      end

      Rails.application.routes.draw do
        mount ->(_env) { [200, {}, ["jobs"]] }, at: "/jobs"
        mount Docs, at: "/docs"
        get "/old/:name", to: redirect("/")
        get "/shelf/:id", to: "pages#shelf", constraints: {id: /\\d+/}
        get "/shelf/:order", to: "pages#sorted", constraints: {order: /newest|cheapest/}
        get "(/:locale)/news(/page/:page)", to: "pages#news"
        get "/people/:nick", to: "pages#person"
        get "/broken", to: "pages#broken"
        get "/desk", to: "pages#desk", constraints: ->(request) { request.env.fetch("rack.session").present? }
        resources :categories, only: %i[edit update]
      end
    RUBY
    CONTROLLERS = {
      "pages" => <<~RUBY,
        class PagesController < ApplicationController
          %i[guide shelf sorted news person desk].each { |name| define_method(name) { head :ok } }

          def broken = raise("no")
        end
      RUBY
      "categories" => <<~RUBY
        class CategoriesController < ApplicationController
          def edit = render(inline: "<%= csrf_meta_tags %><%= text_field :category, :name %>")

          def update = Category.find(params[:id]).update!(params.require(:category).permit(:name)) && redirect_to("/")
        end
      RUBY
    }.freeze
    # By action, the share in percent, and the request.
    USABLE = {
      "products_show" => [41.3, "GET", "/products/private-ID?utm=private-visitor"],
      "products_index" => [17.6, "GET", "/products/"],
      "products_index_page" => [6.4, "GET", "/products?page=2&token=private-token"],
      "orders_show" => [11.5, "HEAD", "/orders/987650ANY"],
      "pages_news_json_en_page" => [7.7, "GET", "/en/news/page/3.json"],
      "pages_sorted_cheapest" => [5.2, "GET", "/shelf/cheapest"],
      "pages_guide" => [3.1, "GET", "/docs/guide"],
      "pages_desk" => [2.9, "GET", "/desk"],
      "categories_update" => [4.3, "POST", "/categories/987650ANY", 302]
    }.freeze
    UNUSABLE = {
      "answered with 404" => [10, "GET", "/private-file.php", 404],
      "assets" => [30, "GET", "/assets/application.css"],
      "match no route of this commit" => [9, "GET", "/gone/private-page"],
      "go to a mounted app (/jobs)" => [8, "GET", "/jobs/private-job"],
      "writes that need their form's values (orders#create)" => [7, "POST", "/orders", 302],
      "have a part in their path that no row fills (pages#person)" => [6, "GET", "/people/private.person"],
      "are about sessions, accounts or health (sessions#create)" => [5, "POST", "/session", 302],
      "reads that were redirected" => [21, "GET", "/old/private-name", 301],
      "failed when tried (pages#broken)" => [4, "GET", "/broken"]
    }.freeze

    def test_logs_give_the_weights_and_nothing_personal
      build_shop
      requests = shuffled_requests
      write("logs/access.log", WrittenLogs.text("nginx", requests.first(8000)))
      write("logs/router.gz", Zlib.gzip(WrittenLogs.text("router", requests.drop(8000))))
      write("notes.txt", "private-note\n")
      done = railgauge("init", "shop", "--log", "logs", "--log", "notes.txt")
      scenario = File.read("#{scratch}/shop/railgauge/scenario.rb")

      assert_weights scenario
      assert_requests scenario
      assert_account done
      written = Dir.glob("#{scratch}/shop/railgauge{.yml,/**/*.*}").map { |file| File.read(file) }
      refute_match(/private|987650|#{WrittenLogs::ADDRESS}/o, [done.out, done.err, *written].join)
    end

    private

    def build_shop
      shop = "#{scratch}/shop"
      Manual::SampleApp.build(shop, with_experiment: false)
      File.write("#{shop}/config/routes.rb", ROUTES, mode: "a")
      CONTROLLERS.each { |name, code| write("shop/app/controllers/#{name}_controller.rb", code) }
    end

    # Products are asked for by Zipf's law with an exponent of 1, and all else evenly.
    def shuffled_requests
      random = Random.new(1)
      ranks = (1..100).flat_map { |rank| [rank] * (1000 / rank) }
      requests = [*USABLE.values, *UNUSABLE.values].flat_map do |share, verb, path, status|
        Array.new((share * 100).round) do
          [verb, path.sub("ID", ranks.sample(random:).to_s).sub("ANY", random.rand(50).to_s), status || 200]
        end
      end
      requests.shuffle(random:)
    end

    def assert_weights(scenario)
      weights = scenario.scan(/^  action :(\w+), weight: (\d+)/).to_h.transform_values(&:to_i)
      assert_equal USABLE.keys.sort, weights.keys.sort, scenario
      USABLE.each { |name, (share)| assert_in_delta share, 100.0 * weights[name] / weights.values.sum, 2, name }
      assert_operator weights.values.sum, :<=, 100
    end

    def assert_requests(scenario)
      assert_includes scenario, "user.get \"/products/\#{user.record(:product, skew: 1.0)}\""
      assert_includes scenario, "user.get \"/orders/\#{user.record(:own_order)}\""
      ['"/products?page=2"', '"/en/news/page/3.json"', '"/shelf/cheapest"', "user.patch"].each do |code|
        assert_includes scenario, code
      end
    end

    def assert_account(done)
      assert_match(/\AFound .*\nnotes.txt has no request in a known format/, done.err)
      assert_includes done.out, "The scenario stands for 50.0% of the log's 20,000 requests."
      UNUSABLE.each { |reason, (share)| assert_includes done.out, format("- %.1f%% %s", share / 2.0, reason) }
    end
  end
end
