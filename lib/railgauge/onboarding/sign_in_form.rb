# frozen_string_literal: true

module Railgauge
  module Onboarding
    # The form by which users sign in, as its page shows it.
    class SignInForm < Value
      TAGS = Traffic::Html::TagSearch.new(/form|input/i) #: Traffic::Html::TagSearch
      LOGIN_TYPES = [nil, "text", "email"].freeze #: Array[String?]
      LOGIN_NAME = /mail|login|user_?name|handle|nick/i #: Regexp
      # The first is sent unasked, and Rails no longer needs the second.
      NEEDLESS = %w[authenticity_token utf8].freeze #: Array[String]

      # The path of the page with the form, and the path that it is sent to.
      attr_reader :page #: String
      attr_reader :post #: String
      # The names of its fields, such as "user[email]". A form may ask for a password alone.
      attr_reader :login #: String?
      attr_reader :password #: String
      # Those that hold a value.
      attr_reader :hidden #: Array[String]

      # Nil unless the page has a form with exactly one password. One with two makes an account.
      #: (String, String) -> SignInForm?
      def self.on_page(page, html)
        tags = [] #: Array[Traffic::Html::Tag]
        TAGS.each_in(html.b) { |tag| tags << tag if tag.name == "form" || tag["name"] }
        forms = tags.slice_before { |tag| tag.name == "form" }.select { |form| form.fetch(0).name == "form" }
        form = forms.find { |form_tags| names_of("password", form_tags).one? }
        of_tags(page, form.fetch(0), form.drop(1)) if form
      end

      #: (String, Traffic::Html::Tag, Array[Traffic::Html::Tag]) -> SignInForm
      def self.of_tags(page, form, inputs)
        texts = LOGIN_TYPES.flat_map { |type| names_of(type, inputs) }
        action = form["action"].to_s.sub(Traffic::CsrfTokens::SCHEME_AND_HOST, "")
        new(
          page:,
          post: Traffic::Target.path_of(Traffic::Target.resolve(action, from: page, host: "")),
          login: texts.grep(LOGIN_NAME).first || texts.first,
          password: names_of("password", inputs).fetch(0),
          hidden: names_of("hidden", inputs.reject { |input| input["value"].to_s.empty? }).uniq - NEEDLESS
        )
      end

      #: (String?, Array[Traffic::Html::Tag]) -> Array[String]
      def self.names_of(type, inputs)
        inputs.filter_map { |input| input["name"] if input["type"]&.downcase == type }
      end
      private_class_method :of_tags, :names_of
    end
  end
end
